lockstep_test(Distributions)
lockstep_test(Files)
lockstep_test(Sequences)
lockstep_test(Text)
