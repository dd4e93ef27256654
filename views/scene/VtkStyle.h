#pragma once

// Hands Qt's colours, text styles and images to VTK.

#include "views/scene/Scene.h"

#include <vtkSmartPointer.h>

class vtkBrush;
class vtkImageData;
class vtkPen;
class vtkTextProperty;

namespace lockstep {

void setPen(vtkPen& pen, const QColor& colour, double width, bool dashed = false);
void setBrush(vtkBrush& brush, const QColor& colour);
/// Sets the colour, size and weight, and leaves the placement alone.
void setFont(vtkTextProperty& property, const TextStyle& style);
/// RGBA, from the bottom row up.
vtkSmartPointer<vtkImageData> asVtkImage(const QImage& image);

} // namespace lockstep
