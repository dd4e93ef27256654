lockstep_test(Gradients lockstep::baselines lockstep::cpu lockstep::ocgnn)
