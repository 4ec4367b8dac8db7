sources += files('demo.c')
