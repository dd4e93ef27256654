set(BLA_VENDOR OpenBLAS)
find_package(Arrow REQUIRED)
find_package(BLAS REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(EXPAT REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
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
    SOURCES Calendar.cpp Error.cpp Files.cpp Matrix.cpp Memory.cpp Parallel.cpp Sorting.cpp Spelling.cpp
            Text.cpp
    PRIVATE hwy::hwy_contrib TBB::tbb)

lockstep_layer(data FOLDER core/data
    SOURCES Activity.cpp Baseline.cpp Bursts.cpp Carrying.cpp ChanceTail.cpp Dataset.cpp Features.cpp Graph.cpp
            HonestCrowds.cpp IdTable.cpp Journal.cpp Labels.cpp Marketplace.cpp OneClassTask.cpp Project.cpp Repeats.cpp ReviewLog.cpp
            ReviewLogBuilder.cpp ReviewTensor.cpp Run.cpp SampleDetails.cpp Sittings.cpp Split.cpp
            Tactics.cpp Twins.cpp
    PUBLIC lockstep::base)

lockstep_layer(eval FOLDER core/eval
    SOURCES Auc.cpp Retrieval.cpp
    PRIVATE lockstep::base)

lockstep_layer(compute FOLDER core/compute
    SOURCES Backend.cpp
    PUBLIC lockstep::base)

lockstep_layer(cpu FOLDER core/compute/cpu
    SOURCES Cells.cpp CpuBackend.cpp Neighbourhoods.cpp Neighbours.cpp Networks.cpp Products.cpp Rows.cpp RowSteps.cpp
            SparseProduct.cpp Spheres.cpp Statistics.cpp Systems.cpp TsneForces.cpp
            simd/CpLoops.cpp simd/NetworkLoops.cpp simd/TsneLoops.cpp
    PUBLIC lockstep::compute
    PRIVATE lockstep::eval Eigen3::Eigen hwy::hwy BLAS::BLAS)
# The loops keep vectors in arrays, which rules out those of a scalable size. The others would add only build time.
set(unused_sets HWY_ALL_SVE HWY_RVV HWY_SSSE3 HWY_SSE4 HWY_AVX3_DL HWY_AVX3_ZEN4 HWY_AVX3_SPR HWY_AVX10_2)
list(JOIN unused_sets "|" unused_sets)
target_compile_definitions(lockstep_cpu PRIVATE "HWY_DISABLED_TARGETS=(${unused_sets})")

lockstep_layer(conformance FOLDER core/compute/conformance
    SOURCES CellChecks.cpp Conformance.cpp NeighbourhoodChecks.cpp NetworkChecks.cpp PlainSystems.cpp
            SphereChecks.cpp StepChecks.cpp Trial.cpp TsneChecks.cpp
    PUBLIC lockstep::compute)

lockstep_layer(network FOLDER core/network
    SOURCES Fitting.cpp Layer.cpp Layers.cpp Network.cpp Subgraphs.cpp
    PUBLIC lockstep::compute lockstep::data)

lockstep_layer(ocgnn FOLDER core/ocgnn
    SOURCES Anchor.cpp Batches.cpp Ocgnn.cpp
    PUBLIC lockstep::network)

lockstep_layer(tensor FOLDER core/tensor
    SOURCES CellSampler.cpp CpChain.cpp CpFactors.cpp CpStart.cpp CpTargets.cpp LogisticCp.cpp Posterior.cpp
            RankPrior.cpp
    PUBLIC lockstep::compute lockstep::data)

lockstep_layer(baselines FOLDER core/baselines
    SOURCES Autoencoders.cpp Boosting.cpp DeepWalk.cpp IsolationForest.cpp LinkErrors.cpp MZoom.cpp
            OneClassSvm.cpp Pca.cpp PoissonCp.cpp
    PUBLIC lockstep::network lockstep::tensor
    PRIVATE lockstep::eval Eigen3::Eigen hwy::hwy xgboost::xgboost ${SVM})

lockstep_layer(rings FOLDER core/rings
    SOURCES Casebook.cpp CasebookWords.cpp ChanceModel.cpp Core.cpp CrowdSeeds.cpp Gaps.cpp GroupTest.cpp
            Growth.cpp Habits.cpp Innocence.cpp Involvement.cpp RingSearch.cpp RingWords.cpp Seeds.cpp Tastes.cpp Testers.cpp
            Weighing.cpp
    PUBLIC lockstep::data)

lockstep_layer(casework FOLDER core/casework
    SOURCES Acts.cpp Corrections.cpp DecisionWords.cpp Defence.cpp Evidence.cpp Examiner.cpp Moves.cpp Peers.cpp
        Pseudonyms.cpp Queue.cpp RingIds.cpp RingTrial.cpp Scope.cpp Sections.cpp SharedValues.cpp
        Shortlists.cpp SimilarTexts.cpp Subject.cpp Takedowns.cpp Volume.cpp Workbench.cpp
    PUBLIC lockstep::rings
    PRIVATE ICU::uc)

lockstep_layer(embed FOLDER core/embed
    SOURCES Density.cpp Tsne.cpp
    PUBLIC lockstep::compute
    PRIVATE Eigen3::Eigen)

lockstep_layer(io FOLDER core/io
    SOURCES Anonymity.cpp Array.cpp CatalogReader.cpp CellStyles.cpp CellValues.cpp ChooseTable.cpp
            Classes.cpp Columns.cpp DatabaseFile.cpp DateReader.cpp DelimitedText.cpp FileBytes.cpp
            GraphDraft.cpp
            GraphReader.cpp HeaderSearch.cpp InputTable.cpp JsonRecords.cpp LabelReader.cpp Limits.cpp
            LinqsGraph.cpp LogReader.cpp LogSheets.cpp LogWarnings.cpp Mapping.cpp MatGraph.cpp NodeColumn.cpp
            NodeIndex.cpp NodeTable.cpp NodeValues.cpp NpzGraph.cpp ParquetFile.cpp Ratings.cpp
            RecordScanner.cpp RoleNames.cpp RowReader.cpp Sheet.cpp SheetReader.cpp StoredMatrix.cpp Table.cpp
            TableGraph.cpp TextFile.cpp Workbook.cpp WrittenDate.cpp Xml.cpp Zip.cpp
    PUBLIC lockstep::data
    PRIVATE Arrow::arrow_shared EXPAT::EXPAT ICU::uc LibArchive::LibArchive nlohmann_json::nlohmann_json OpenSSL::Crypto
            Parquet::parquet_shared SQLiteCpp ${MATIO})

lockstep_layer(store FOLDER core/store
    SOURCES BaselineRecords.cpp Connection.cpp Database.cpp DatasetRecords.cpp FindingRecords.cpp
            GraphRecords.cpp JournalRecords.cpp Migrations.cpp ProjectFile.cpp RunRecords.cpp WorkRecords.cpp
    PUBLIC lockstep::data
    PRIVATE SQLiteCpp ZLIB::ZLIB)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pipeline/models/Models.def)
file(STRINGS pipeline/models/Models.def models REGEX "^MODELS_IN")
list(TRANSFORM models REPLACE "MODELS_IN\\((.*)\\)" "models/\\1.cpp")

lockstep_layer(pipeline FOLDER core/pipeline
    SOURCES Analysis.cpp Components.cpp DecisionTables.cpp Experiment.cpp Feedback.cpp Import.cpp ImportedRun.cpp
            Learning.cpp ModelInputs.cpp Playback.cpp Ranking.cpp Registry.cpp RingTables.cpp RunMeasures.cpp
            RunTables.cpp SelfTest.cpp Settings.cpp Signals.cpp Tables.cpp Training.cpp
            models/Detectors.cpp models/NetworkSettings.cpp ${models}
    PUBLIC lockstep::casework lockstep::conformance lockstep::embed lockstep::io
    PRIVATE lockstep::baselines lockstep::eval lockstep::ocgnn lockstep::tensor)
