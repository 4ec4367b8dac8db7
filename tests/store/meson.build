unit_tests += files('store_test.c')
