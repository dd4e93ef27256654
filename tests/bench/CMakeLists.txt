lockstep_layer(bench FOLDER tests/bench
    SOURCES Bench.cpp
    PUBLIC lockstep::cpu lockstep::eval lockstep::pipeline lockstep::testing)

foreach(name Limits Ranking Rings Tensor)
    add_executable(${name}Bench ${name}Bench.cpp)
    target_compile_options(${name}Bench PRIVATE -O1)
    target_link_libraries(${name}Bench PRIVATE lockstep::bench)
endforeach()
target_link_libraries(RankingBench PRIVATE lockstep::app)
target_link_libraries(RingsBench PRIVATE lockstep::store)
target_link_libraries(TensorBench PRIVATE lockstep::app)
