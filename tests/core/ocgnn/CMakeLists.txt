lockstep_test(Batches lockstep::cpu lockstep::eval lockstep::ocgnn)
lockstep_test(Ocgnn lockstep::cpu lockstep::eval lockstep::ocgnn)
