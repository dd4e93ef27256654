set(BLA_VENDOR OpenBLAS)
find_package(Arrow REQUIRED)
find_package(BLAS REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(EXPAT REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Parquet REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(TBB REQUIRED)
find_package(xgboost REQUIRED)
find_package(ZLIB REQUIRED)
find_library(MATIO matio REQUIRED)
find_library(SVM svm REQUIRED)

# Position-independent code would otherwise inline no function that is visible outside its file.
add_compile_options(-fno-semantic-interposition)

lockstep_layer(base FOLDER core/base
    SOURCES Calendar.cpp Claim.cpp Error.cpp Files.cpp Matrix.cpp Memory.cpp Parallel.cpp Sorting.cpp
            SparseProduct.cpp Spelling.cpp Text.cpp
    PRIVATE hwy::hwy_contrib TBB::tbb)

lockstep_layer(log FOLDER core/log
    SOURCES Activity.cpp Bursts.cpp IdTable.cpp Overlap.cpp Repeats.cpp ReviewLog.cpp ReviewLogBuilder.cpp
            RoughDates.cpp SideTables.cpp Sittings.cpp TextSketch.cpp Trace.cpp Twins.cpp
    PUBLIC lockstep::base
    PRIVATE ICU::uc)

lockstep_layer(graph FOLDER core/graph
    SOURCES Features.cpp Graph.cpp Labels.cpp ReviewTensor.cpp
    PUBLIC lockstep::log)

lockstep_layer(project FOLDER core/project
    SOURCES ChanceTail.cpp Dataset.cpp EpochAucs.cpp Journal.cpp OneClassTask.cpp PreviousFindings.cpp Project.cpp
            Reindex.cpp Run.cpp Split.cpp
    PUBLIC lockstep::graph
    PRIVATE lockstep::eval)

lockstep_layer(sample FOLDER core/sample
    SOURCES HonestCrowds.cpp Marketplace.cpp QuietFrauds.cpp SampleDetails.cpp Tactics.cpp
    PUBLIC lockstep::project)

lockstep_layer(eval FOLDER core/eval
    SOURCES Auc.cpp Retrieval.cpp
    PRIVATE lockstep::base)

lockstep_layer(compute FOLDER core/compute
    SOURCES Backend.cpp
    PUBLIC lockstep::base)

lockstep_layer(cpu FOLDER core/compute/cpu
    SOURCES Cells.cpp CpuBackend.cpp Neighbourhoods.cpp Neighbours.cpp Networks.cpp Products.cpp Rows.cpp
            RowSteps.cpp SparseProduct.cpp Spheres.cpp Statistics.cpp Systems.cpp TsneForces.cpp
            simd/CpLoops.cpp simd/NetworkLoops.cpp simd/TsneLoops.cpp
    PUBLIC lockstep::compute
    PRIVATE lockstep::eval Eigen3::Eigen hwy::hwy BLAS::BLAS)
# Highway compiles each of these again and again, once per instruction set.
set_source_files_properties(compute/cpu/simd/CpLoops.cpp compute/cpu/simd/NetworkLoops.cpp
    compute/cpu/simd/TsneLoops.cpp baselines/DeepWalk.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The loops keep vectors in arrays, which rules out those of a scalable size. The others would add only build time.
set(unused_sets HWY_ALL_SVE HWY_RVV HWY_SSSE3 HWY_SSE4 HWY_AVX3_DL HWY_AVX3_ZEN4 HWY_AVX3_SPR HWY_AVX10_2)
list(JOIN unused_sets "|" unused_sets)
target_compile_definitions(lockstep_cpu PRIVATE "HWY_DISABLED_TARGETS=(${unused_sets})")

lockstep_layer(conformance FOLDER core/compute/conformance
    SOURCES CellChecks.cpp Conformance.cpp FirstUse.cpp NeighbourhoodChecks.cpp NetworkChecks.cpp PlainSystems.cpp
            SphereChecks.cpp StepChecks.cpp Trial.cpp TsneChecks.cpp
    PUBLIC lockstep::compute)

lockstep_layer(network FOLDER core/network
    SOURCES Fitting.cpp Layer.cpp Layers.cpp Network.cpp PrincipalAxes.cpp Subgraphs.cpp Surroundings.cpp
    PUBLIC lockstep::compute lockstep::project
    PRIVATE Eigen3::Eigen)

lockstep_layer(ocgnn FOLDER core/ocgnn
    SOURCES Anchor.cpp Batches.cpp Contrast.cpp Ocgnn.cpp
    PUBLIC lockstep::network)

lockstep_layer(tensor FOLDER core/tensor
    SOURCES CellSampler.cpp CpChain.cpp CpFactors.cpp CpStart.cpp CpTargets.cpp ExcessComponent.cpp ExcessCp.cpp
            LogisticCp.cpp Posterior.cpp RankPrior.cpp SlotTensor.cpp
    PUBLIC lockstep::compute lockstep::project
    PRIVATE lockstep::evidence Eigen3::Eigen)

lockstep_layer(baselines FOLDER core/baselines
    SOURCES Autoencoders.cpp Boosting.cpp DeepWalk.cpp Ggad.cpp IsolationForest.cpp LinkErrors.cpp MZoom.cpp
            OneClassSvm.cpp Pca.cpp PoissonCp.cpp Tam.cpp
    PUBLIC lockstep::network lockstep::tensor
    PRIVATE lockstep::eval Eigen3::Eigen hwy::hwy xgboost::xgboost ${SVM})

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS evidence/Sources.def)
file(STRINGS evidence/Sources.def sources REGEX "^SOURCE")
list(TRANSFORM sources REPLACE "SOURCE\\((.*)\\)" "sources/\\1.cpp")
# A test links its own list in place of this one.
set_source_files_properties(evidence/Sources.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

lockstep_layer(evidence FOLDER core/evidence
    SOURCES Groups.cpp GroupTest.cpp Involvement.cpp Patterns.cpp RingSearch.cpp Sources.cpp Weighing.cpp ${sources}
            crowding/Crowding.cpp crowding/Joining.cpp market/OpenMarket.cpp market/Returns.cpp
            taste/Habits.cpp taste/TasteDiscount.cpp taste/Tastes.cpp
            timing/ChanceModel.cpp timing/CrowdSeeds.cpp timing/Gaps.cpp timing/Growth.cpp timing/Seeds.cpp
    PUBLIC lockstep::project)

lockstep_layer(casework FOLDER core/casework
    SOURCES CaseScope.cpp Core.cpp Corrections.cpp FindingsIndex.cpp FoldedTexts.cpp GroupTester.cpp Neighbours.cpp
            Peers.cpp Pseudonyms.cpp Queue.cpp RankChanges.cpp ReviewVolume.cpp RingIds.cpp RingTrial.cpp Search.cpp
            SharedValues.cpp Shortlists.cpp SideFacts.cpp SimilarTexts.cpp StandingVerdicts.cpp Subject.cpp
            Takedowns.cpp Teamwork.cpp Week.cpp Workbench.cpp
    PUBLIC lockstep::evidence
    PRIVATE ICU::uc)

lockstep_layer(wording FOLDER core/wording
    SOURCES ClueWords.cpp CommonGround.cpp DataWords.cpp DateWords.cpp DecisionWords.cpp Defence.cpp
            EntityWords.cpp LetterWords.cpp MarketWords.cpp
            Message.cpp Phrases.cpp ReportWords.cpp RingWords.cpp Sections.cpp SharingWords.cpp SignalWords.cpp
            SubjectWords.cpp Summaries.cpp TeamWords.cpp
    PUBLIC lockstep::casework
    PRIVATE ICU::i18n ICU::uc)

lockstep_layer(embed FOLDER core/embed
    SOURCES Density.cpp Projection.cpp Tsne.cpp
    PUBLIC lockstep::compute
    PRIVATE Eigen3::Eigen)

lockstep_layer(io FOLDER core/io
    SOURCES Inputs.cpp Limits.cpp
            graphs/Array.cpp graphs/Classes.cpp graphs/GraphDraft.cpp graphs/GraphReader.cpp graphs/LinqsGraph.cpp
            graphs/MatGraph.cpp graphs/NodeColumn.cpp graphs/NodeTable.cpp graphs/NodeValues.cpp graphs/NpzGraph.cpp
            graphs/Pickle.cpp graphs/StoredMatrix.cpp graphs/TableGraph.cpp graphs/TorchFile.cpp graphs/XmlGraph.cpp
            logs/Anonymity.cpp logs/Candidates.cpp logs/CatalogReader.cpp logs/ColumnMapping.cpp logs/Columns.cpp
            logs/CommonNames.cpp logs/LabelReader.cpp logs/LogReader.cpp logs/LogSheets.cpp logs/LogWarnings.cpp
            logs/NestedReviews.cpp logs/Ratings.cpp logs/ReviewSheets.cpp logs/RoleNames.cpp logs/RowReader.cpp
            logs/SideTableReader.cpp
            sheets/ArrowSheet.cpp
            sheets/CalendarNames.cpp sheets/CellStyles.cpp sheets/CellValues.cpp sheets/ChooseTable.cpp
            sheets/DatabaseFile.cpp sheets/DateReader.cpp sheets/DelimitedText.cpp sheets/FileBytes.cpp
            sheets/Folders.cpp sheets/HeaderSearch.cpp sheets/InputTable.cpp sheets/JsonMending.cpp
            sheets/JsonRecords.cpp sheets/KeyValueBlocks.cpp sheets/LocalDates.cpp sheets/NodeIndex.cpp
            sheets/ParquetFile.cpp sheets/RecordScanner.cpp sheets/RelativeDates.cpp sheets/Sheet.cpp
            sheets/SheetReader.cpp sheets/TextFile.cpp sheets/Workbook.cpp sheets/WrittenDate.cpp sheets/Xml.cpp
            sheets/Zip.cpp
            tables/Table.cpp
    PUBLIC lockstep::project
    PRIVATE Arrow::arrow_shared EXPAT::EXPAT ICU::i18n ICU::uc LibArchive::LibArchive nlohmann_json::nlohmann_json
            OpenSSL::Crypto Parquet::parquet_shared SQLiteCpp ${MATIO})

lockstep_layer(store FOLDER core/store
    SOURCES Connection.cpp Database.cpp DatasetRecords.cpp FindingRecords.cpp Format2.cpp GraphRecords.cpp
            JournalRecords.cpp Migrations.cpp Packing.cpp PreviousFindingRecords.cpp ProjectFile.cpp
            RunRecords.cpp SideTableRecords.cpp WorkMark.cpp
    PUBLIC lockstep::project
    PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto SQLiteCpp ZLIB::ZLIB)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS training/models/Models.def)
file(STRINGS training/models/Models.def models REGEX "^MODELS_IN")
list(TRANSFORM models REPLACE "MODELS_IN\\((.*)\\)" "models/\\1.cpp")

lockstep_layer(training FOLDER core/training
    SOURCES Components.cpp Experiment.cpp ImportedRun.cpp LabelRanker.cpp ModelInputs.cpp Playback.cpp Ranking.cpp
            Registry.cpp RunMeasures.cpp SavedModel.cpp SelfTest.cpp Settings.cpp Signals.cpp Training.cpp
            models/Detectors.cpp models/NetworkSettings.cpp ${models}
    PUBLIC lockstep::conformance lockstep::embed lockstep::evidence lockstep::io
    PRIVATE lockstep::baselines lockstep::eval lockstep::ocgnn lockstep::sample lockstep::tensor)

lockstep_layer(devices FOLDER core/devices
    SOURCES Devices.cpp
    PUBLIC lockstep::training
    PRIVATE lockstep::cpu lockstep::gpu)

lockstep_layer(analysis FOLDER core/analysis
    SOURCES Analysis.cpp VerdictLearning.cpp
            tables/DecisionTables.cpp tables/RingTables.cpp tables/RunTables.cpp tables/Tables.cpp
            tables/TeamTables.cpp
    PUBLIC lockstep::sample lockstep::training lockstep::wording
    PRIVATE lockstep::baselines nlohmann_json::nlohmann_json)

# The store is private, so that no file of app/ can include it.
lockstep_layer(session FOLDER core/session
    SOURCES CaseFile.cpp Conflict.cpp Decisions.cpp Entries.cpp Import.cpp Merge.cpp Opening.cpp Outputs.cpp
            Session.cpp SharedSweep.cpp SubjectNames.cpp TeamDecisions.cpp
    PUBLIC lockstep::analysis
    PRIVATE lockstep::store)
