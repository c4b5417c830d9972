c_tests = ['inject']
c_test_support = files('../power/fake_supply.c')
