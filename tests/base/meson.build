unit_tests += files('suggest_test.c')
