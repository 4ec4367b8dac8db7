sources = files(
)
uses = [layer['map'], layer['text'], gio, libtelnet, libm]
