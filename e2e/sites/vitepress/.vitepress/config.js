export default {
  title: "Shaders",
  head: [["script", { src: "https://example.org/triptych/embed.js?fences", defer: "" }]],
};
