lockstep_test(Figures lockstep::views)
lockstep_test(Report lockstep::views)
set_tests_properties(Figures PROPERTIES RESOURCE_LOCK screen)
