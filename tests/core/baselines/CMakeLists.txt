lockstep_test(Boosting lockstep::baselines lockstep::eval)
lockstep_test(MZoom lockstep::baselines)
lockstep_test(PoissonCp lockstep::baselines)
