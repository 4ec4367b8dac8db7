sources = files(
)
uses = [layer['base'], libtelnet, zlib, jansson]
