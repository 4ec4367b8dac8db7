unit_tests += files('hmm_test.c')
