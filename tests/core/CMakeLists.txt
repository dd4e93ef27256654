lockstep_suites(CoreTests
    analysis/Analysis analysis/FindingTables analysis/Learning analysis/Verdicts analysis/Weekly
    base/Distributions base/Files base/Sequences base/Spelling base/Text
    baselines/Boosting baselines/DeepWalk baselines/MZoom baselines/Outliers baselines/PoissonCp
    casework/CaseFacts casework/CaseFile casework/Corrections casework/Lists
    compute/Conformance
    embed/Tsne
    eval/Auc eval/Retrieval
    evidence/Evidence evidence/Fans evidence/HardRings evidence/Innocence evidence/PublicRings evidence/Rings
    graph/Behaviour graph/Targets
    io/Append io/CellValues io/Formats io/GraphLayouts io/GraphReader io/LabelReader io/Limits io/LogReader
    io/NodeValues io/PublicFormats io/PublicGraphs io/PublicLogs io/Table
    log/Crowds log/ReviewLog log/Sittings
    network/Gradients
    ocgnn/Batches ocgnn/Ocgnn
    project/ChanceTail project/Journal project/Split
    sample/Marketplace sample/Tactics
    store/Durability store/Migrations store/ProjectFile
    tensor/CpGradient tensor/CpInference tensor/CpSteps tensor/LogisticCp tensor/Posterior
    training/Experiment training/GraphModels training/Ranges)
target_sources(CoreTests PRIVATE io/GraphFiles.cpp io/LogFiles.cpp)
target_compile_definitions(CoreTests PRIVATE LOCKSTEP_PROJECTS="${PROJECT_SOURCE_DIR}/tests/projects")
target_link_libraries(CoreTests PRIVATE
    lockstep::analysis lockstep::baselines lockstep::cpu lockstep::eval lockstep::ocgnn lockstep::store
    Eigen3::Eigen LibArchive::LibArchive nlohmann_json::nlohmann_json Parquet::parquet_shared SQLiteCpp ${MATIO} ${SVM})
# Arrow's headers use the word `signals`, so they cannot follow Qt's in a batch.
set_source_files_properties(io/LogFiles.cpp io/TableTest.cpp TARGET_DIRECTORY CoreTests
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
