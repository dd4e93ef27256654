find_package(Eigen3 REQUIRED NO_MODULE)

lockstep_test(Boosting lockstep::baselines lockstep::eval)
lockstep_test(DeepWalk lockstep::baselines)
lockstep_test(MZoom lockstep::baselines)
lockstep_test(Outliers lockstep::baselines Eigen3::Eigen ${SVM})
lockstep_test(PoissonCp lockstep::baselines)
