lockstep_test(Auc lockstep::eval)
lockstep_test(Retrieval lockstep::eval)
