sources = files(
)
uses = [layer['base']]
