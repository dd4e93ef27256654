lockstep_test(Evidence lockstep::rings)
lockstep_test(HardRings lockstep::rings)
lockstep_test(Innocence lockstep::rings)
lockstep_test(Rings lockstep::rings)
