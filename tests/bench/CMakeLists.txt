lockstep_layer(bench FOLDER tests/bench
    SOURCES Bench.cpp
    PUBLIC lockstep::app lockstep::cpu lockstep::eval lockstep::testing)

foreach(name Limits Ocgnn Ranking Rings Tensor Verdicts Window)
    add_executable(${name}Bench ${name}Bench.cpp)
    target_compile_options(${name}Bench PRIVATE -O1)
    target_link_libraries(${name}Bench PRIVATE lockstep::bench)
endforeach()
target_link_libraries(WindowBench PRIVATE lockstep::driver)
