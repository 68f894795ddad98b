export default {
  title: "Shaders",
  url: "https://docs.example.org",
  baseUrl: "/",
  future: { v4: true, faster: true },
  presets: [["classic", { docs: { routeBasePath: "/" }, blog: false }]],
  themeConfig: { navbar: { title: "Shaders" }, prism: { additionalLanguages: ["glsl"] } },
  scripts: [{ src: "https://example.org/triptych/embed.js?fences", defer: true }],
};
