sources = files(
)
uses = [layer['text'], pcre2]
