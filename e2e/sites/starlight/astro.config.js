import starlight from "@astrojs/starlight";

export default {
  integrations: [
    starlight({
      title: "Shaders",
      pagefind: false,
      components: { Head: "./src/Head.astro" },
      head: [{ tag: "script", attrs: { src: "https://example.org/triptych/embed.js?fences", defer: true } }],
    }),
  ],
};
