lockstep_layer(bench FOLDER tests/bench
    SOURCES Bench.cpp
    PUBLIC lockstep::cli lockstep::cpu lockstep::eval lockstep::store lockstep::testing)

foreach(name Labels Limits Ocgnn Ranking Rings Tensor Verdicts Window)
    add_executable(${name}Bench ${name}Bench.cpp)
    target_link_libraries(${name}Bench PRIVATE lockstep::bench)
endforeach()
target_link_libraries(WindowBench PRIVATE lockstep::driver)

add_executable(SpeedBench speed/KernelRaces.cpp speed/Peer.cpp speed/ProgramRaces.cpp speed/Race.cpp
    speed/SpeedBench.cpp speed/TrainingRaces.cpp)
target_compile_definitions(SpeedBench PRIVATE
    LOCKSTEP_PEERS="${CMAKE_CURRENT_SOURCE_DIR}/speed/peers" LOCKSTEP_PROGRAM="$<TARGET_FILE:lockstep>")
target_link_libraries(SpeedBench PRIVATE lockstep::bench lockstep::tensor)
add_dependencies(SpeedBench lockstep)

add_executable(Screenshots Screenshots.cpp)
target_link_libraries(Screenshots PRIVATE lockstep::bench lockstep::driver)
