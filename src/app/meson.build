sources = files(
)
uses = [layer['session'], layer['store'], layer['net'], layer['ui'], layer['demo']]
subdir('map')
subdir('maze')
subdir('demo')
