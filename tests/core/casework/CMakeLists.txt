lockstep_test(Clues lockstep::casework)
lockstep_test(Corrections lockstep::casework)
lockstep_test(Dossier lockstep::casework)
lockstep_test(Lists lockstep::casework)
