unit_tests += files('grid_test.c', 'route_test.c')
script_tests += files('grid_test.py')
