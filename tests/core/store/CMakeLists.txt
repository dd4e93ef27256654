find_package(SQLiteCpp REQUIRED)

lockstep_test(Durability lockstep::store SQLiteCpp)
lockstep_test(Migrations lockstep::store SQLiteCpp)
lockstep_test(ProjectFile lockstep::store SQLiteCpp)
