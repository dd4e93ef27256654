lockstep_test(Figures lockstep::views)
lockstep_test(Report lockstep::views)
