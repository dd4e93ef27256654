find_package(VTK REQUIRED COMPONENTS ChartsCore CommonCore CommonDataModel CommonMath RenderingContext2D
                                     RenderingCore)

# No OpenGL module is linked, so there is nothing for vtk_module_autoinit to register.
lockstep_layer(views FOLDER views
    SOURCES Export.cpp Figure.cpp FigureView.cpp FigureView.h FileDialogs.cpp PictureDialog.cpp Restyling.cpp
        Theme.cpp WidgetPicture.cpp
        figures/BarsFigure.cpp figures/BipartiteFigure.cpp figures/ComponentsFigure.cpp figures/CurvesFigure.cpp
        figures/DensityImage.cpp figures/HeatmapFigure.cpp figures/MatrixFigure.cpp figures/RatesFigure.cpp
        figures/RangesFigure.cpp figures/ScatterFigure.cpp figures/TimelineFigure.cpp
        report/HtmlReport.cpp report/PdfReport.cpp report/Report.cpp
        scene/Chart.cpp scene/PainterDevice.cpp scene/Scene.cpp scene/Ticks.cpp
    PUBLIC Qt6::Widgets
    PRIVATE lockstep::base Qt6::Svg ${VTK_LIBRARIES})
set_target_properties(lockstep_views PROPERTIES AUTOMOC ON)
