project = "Shaders"
extensions = ["myst_parser"]
html_theme = "furo"
html_js_files = [("https://example.org/triptych/embed.js?fences", {"defer": "defer"})]
