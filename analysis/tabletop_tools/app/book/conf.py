"""Sphinx's settings. The site must work from a file, with no network."""

project = html_title = "tabletop-odds"
author = "the tabletop-odds contributors"
extensions = ["myst_nb", "sphinx.ext.mathjax", "sphinx-mathjax-offline"]

myst_enable_extensions = ["dollarmath"]
nb_execution_mode = "off"
nb_render_markdown_format = "myst"
nb_code_prompt_show = nb_code_prompt_hide = "Code"

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "navbar_persistent": [],
    "logo": {"text": project},
}
html_context = {"default_mode": "auto"}
html_static_path = ["static", "../templates/narrow.css", "../templates/cues.js"]
html_css_files = ["book.css", "narrow.css"]
html_js_files = ["book.js", "cues.js"]
html_favicon = "static/die.svg"
html_copy_source = html_show_copyright = html_use_index = False
