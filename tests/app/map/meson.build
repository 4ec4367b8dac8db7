script_tests += files('importing_test.py', 'map_files_test.py', 'map_query_test.py', 'sharing_test.py')
