lockstep_suites(AppTests Figures Report)
set_tests_properties(Figures PROPERTIES RESOURCE_LOCK screen)
