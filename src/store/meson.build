sources = files(
)
uses = [layer['map'], sqlite]
