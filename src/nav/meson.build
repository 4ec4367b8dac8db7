sources = files(
)
uses = [layer['map'], layer['text'], jansson]
subdir('maze')
