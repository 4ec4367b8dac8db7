sources += files('demo.c', 'demo_request.c')
