lockstep_suites(CoreTests
    analysis/Analysis analysis/FindingTables analysis/Learning analysis/Verdicts analysis/Weekly
    base/Distributions base/Files base/Sequences base/Spelling base/Text
    baselines/Boosting baselines/DeepWalk baselines/MZoom baselines/Outliers baselines/PoissonCp
    casework/CaseFacts casework/CaseFile casework/Corrections casework/Lists casework/QuietFrauds
    casework/Search casework/StandingVerdicts
    compute/Conformance
    embed/Tsne
    eval/Auc eval/Retrieval
    evidence/Evidence evidence/Fans evidence/HardRings evidence/Innocence evidence/PublicRings evidence/Rings
    evidence/Weighing
    graph/Behaviour graph/Targets
    io/Append io/CalendarNames io/CellValues io/Formats io/GraphLayouts io/GraphReader io/LabelReader io/Limits
    io/Layouts io/LogReader io/Meanings
    io/NodeValues io/OtherGraphs io/Overlap io/PublicFormats io/PublicGraphs io/PublicLogs
    io/Table
    log/Crowds log/ReviewLog log/Sittings log/Trace
    network/Gradients
    ocgnn/Batches ocgnn/Ocgnn
    project/ChanceTail project/Journal project/Split
    sample/Marketplace sample/Tactics
    session/Merge session/Session session/SideTables session/Team session/Teamwork
    store/Durability store/Migrations store/ProjectFile
    tensor/CpGradient tensor/CpInference tensor/CpSteps tensor/ExcessCp tensor/LogisticCp tensor/Posterior
    training/Experiment training/GraphModels training/Protocols training/Ranges
    wording/Message)
target_sources(CoreTests PRIVATE io/GraphFiles.cpp io/LogFiles.cpp)
target_compile_definitions(CoreTests PRIVATE LOCKSTEP_PROJECTS="${PROJECT_SOURCE_DIR}/tests/projects")
target_link_libraries(CoreTests PRIVATE
    lockstep::baselines lockstep::cpu lockstep::eval lockstep::ocgnn lockstep::session lockstep::store
    Eigen3::Eigen LibArchive::LibArchive nlohmann_json::nlohmann_json Parquet::parquet_shared SQLiteCpp ${MATIO} ${SVM})
# Arrow's headers use the word `signals`, so they cannot follow Qt's in a batch.
set_source_files_properties(io/LogFiles.cpp io/TableTest.cpp TARGET_DIRECTORY CoreTests
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The source of evidence that docs/architecture.md shows is built from that page, into a program of its own.
set(page ${PROJECT_SOURCE_DIR}/docs/architecture.md)
set(list ${PROJECT_SOURCE_DIR}/core/evidence/Sources.def)
set(example ${CMAKE_CURRENT_BINARY_DIR}/example)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page} ${list})
file(READ ${page} text)
file(READ ${list} sources)
string(REGEX MATCH "## Adding a source[^#]*`(SOURCE[^`]*)`[^#]*```cpp\n([^`]*)```" text "${text}")
file(CONFIGURE OUTPUT ${example}/core/evidence/Sources.def CONTENT "@sources@@CMAKE_MATCH_1@\n" @ONLY)
file(CONFIGURE OUTPUT ${example}/Example.cpp CONTENT "@CMAKE_MATCH_2@" @ONLY)
lockstep_suites(ExampleTests evidence/ExampleSource)
target_sources(ExampleTests PRIVATE ${example}/Example.cpp ${PROJECT_SOURCE_DIR}/core/evidence/Sources.cpp)
target_include_directories(ExampleTests PRIVATE ${example})
target_link_libraries(ExampleTests PRIVATE lockstep::wording)
