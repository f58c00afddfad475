"""The explorer: one HTML file with the analyses, their quotations and the code that draws them."""
