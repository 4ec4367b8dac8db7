sources = files(
  'fold.c',
  'index.c',
  'needs.c',
  'pattern.c',
  'set.c',
)
uses = [layer['text'], pcre2]
