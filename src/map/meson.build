sources = files(
)
uses = [layer['base'], jansson, libzip, libm]
subdir('formats')
