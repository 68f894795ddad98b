site_name: Shaders
site_url: https://docs.example.org/
theme:
  name: material
  font: false
  features: [navigation.instant, content.code.copy]
  palette:
    - { scheme: default, toggle: { icon: material/brightness-7, name: Switch to dark mode } }
    - { scheme: slate, toggle: { icon: material/brightness-4, name: Switch to light mode } }
markdown_extensions: [pymdownx.highlight, pymdownx.superfences]
extra_javascript:
  - https://example.org/triptych/embed.js?fences
