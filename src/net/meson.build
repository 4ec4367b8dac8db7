sources = files(
)
uses = [layer['base'], gio]
