sources = files(
)
uses = [layer['wire'], layer['match'], layer['nav']]
subdir('mapper')
subdir('maze')
