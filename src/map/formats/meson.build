sources += files(
  'formats.c',
  'hmm_extras.c',
  'hmm_read.c',
  'hmm_write.c',
  'hmz.c',
  'notation.c',
)
