lockstep_test(FindingTables lockstep::cpu lockstep::pipeline)
lockstep_test(Learning lockstep::cpu lockstep::pipeline)
lockstep_test(Pipeline lockstep::cpu lockstep::pipeline)
lockstep_test(Ranges lockstep::cpu lockstep::pipeline)
