foreach(layer base baselines casework compute data embed eval io network ocgnn pipeline rings store tensor)
    add_subdirectory(${layer})
endforeach()
