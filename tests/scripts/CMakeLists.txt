lockstep_suites(CoreTests Setup)
target_compile_definitions(CoreTests PRIVATE SETUP_SCRIPT="${PROJECT_SOURCE_DIR}/scripts/lib/setup.sh")
