#pragma once

// A file of torch.save is a zip with a pickle that describes its tensors, and a file for the numbers of each.
// This reads the tensors alone, and runs none of the pickle.

#include "core/io/graphs/Array.h"

#include <functional>
#include <map>

namespace lockstep {

/// A file's arrays by name. Each is read only when it is called for, and may then throw InputError.
using LazyArrays = std::map<std::string, std::function<Array()>>;

/// The tensors that any dictionary in it names, such as those of a PyG `Data`. The file may lie in another
/// zip. Throws InputError.
LazyArrays tensorsIn(const std::string& name, std::string_view bytes);

} // namespace lockstep
