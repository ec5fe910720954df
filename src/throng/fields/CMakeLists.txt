throng_layer(fields
    USES throng::space)

if(THRONG_CUDA)
    set_source_files_properties(convolver.cpp spreader.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_CUDA)
endif()
