foreach(layer base baselines casework compute data embed eval io ocgnn pipeline rings store tensor)
    add_subdirectory(${layer})
endforeach()
