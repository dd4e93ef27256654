#include "core/io/graphs/TorchFile.h"

#include "core/base/Error.h"
#include "core/base/Sequences.h"
#include "core/io/Limits.h"
#include "core/io/graphs/Pickle.h"
#include "core/io/sheets/Zip.h"

#include <format>
#include <memory>

namespace lockstep {
namespace {

struct TorchArchive {
    using Kind = PickledObject::Kind;

    std::map<std::string, std::string> files;
    std::string folder;
    std::vector<PickledObject> objects;

    bool isTensor(const PickledObject& object) const
    {
        return object.kind == Kind::Call &&
               objects[object.items.front()].text.starts_with("torch._utils _rebuild_");
    }

    /// From _rebuild_tensor_v2(("storage", its type, its file, …), offset, shape, strides, …).
    Array arrayOf(const PickledObject& call, const std::string& name) const
    {
        const InputError odd(name + " is damaged, or is not a plain tensor of one or two sides. Convert it "
                                    "with .to_dense().float().");
        const auto item = [&](const PickledObject& of, std::size_t place, Kind kind) -> const PickledObject& {
            if (place >= of.items.size() || objects[of.items[place]].kind != kind)
                throw InputError(odd);
            return objects[of.items[place]];
        };
        const PickledObject& arguments = item(call, 1, Kind::Tuple);
        const PickledObject& storage = item(item(arguments, 0, Kind::Stored), 0, Kind::Tuple);
        using enum Array::Type;
        static const std::map<std::string, std::pair<Array::Type, int>> types{
            {"torch FloatStorage", {Float, 4}},  {"torch DoubleStorage", {Float, 8}},
            {"torch HalfStorage", {Float, 2}},   {"torch LongStorage", {Signed, 8}},
            {"torch IntStorage", {Signed, 4}},   {"torch ShortStorage", {Signed, 2}},
            {"torch CharStorage", {Signed, 1}},  {"torch ByteStorage", {Unsigned, 1}},
            {"torch BoolStorage", {Unsigned, 1}}};
        const auto type = types.find(item(storage, 1, Kind::Name).text);
        const auto file = files.find(folder + "data/" + item(storage, 2, Kind::Text).text);
        const PickledObject& shape = item(arguments, 2, Kind::Tuple);
        if (type == types.end() || file == files.end() || shape.items.empty() || shape.items.size() > 2)
            throw InputError(odd);

        const auto order = files.find(folder + "byteorder");
        Array array{name, type->second.first, type->second.second,
                    order != files.end() && order->second == "big"};
        std::array<std::int64_t, 2> sides{1, 1};
        std::array<std::int64_t, 2> strides{};
        const std::int64_t first = item(arguments, 1, Kind::Whole).whole;
        auto last = static_cast<double>(first); // in a double, where nothing overflows unseen
        for (std::size_t side = 0; side < shape.items.size(); ++side) {
            sides.at(side) = array.shape.emplace_back(item(shape, side, Kind::Whole).whole);
            strides.at(side) = item(item(arguments, 3, Kind::Tuple), side, Kind::Whole).whole;
            last += (static_cast<double>(sides.at(side)) - 1) * static_cast<double>(strides.at(side));
        }
        if (std::min({first, sides[0], sides[1], strides[0], strides[1]}) < 0)
            throw InputError(odd);
        const double bytes = static_cast<double>(sides[0]) * static_cast<double>(sides[1]) *
                             static_cast<double>(array.itemSize);
        if (bytes > static_cast<double>(mostFileBytes()))
            refuseLargeFile(name);
        if (bytes > 0 &&
            (last + 1) * static_cast<double>(array.itemSize) > static_cast<double>(file->second.size()))
            throw InputError(odd);
        for (std::int64_t row = 0; bytes > 0 && row < sides[0]; ++row)
            for (std::int64_t column = 0; column < sides[1]; ++column)
                array.bytes.append(file->second,
                                   (first + row * strides[0] + column * strides[1]) * array.itemSize,
                                   array.itemSize);
        return array;
    }
};

} // namespace

LazyArrays tensorsIn(const std::string& name, std::string_view bytes)
{
    if (!bytes.starts_with("PK"))
        throw InputError(name + " is not in the format that torch.save has written since PyTorch 1.6. Save "
                                "it again, or with numpy.savez.");
    const auto archive = std::make_shared<TorchArchive>();
    const auto isWanted = [](const std::string& path) { return !path.starts_with("__MACOSX/"); };
    archive->files = unzip(name, bytes, isWanted);
    const auto endingIn = [&](std::string_view ending) {
        return std::ranges::find_if(archive->files,
                                    [&](const auto& file) { return file.first.ends_with(ending); });
    };
    if (const auto inner = endingIn(".pt"); inner != archive->files.end())
        archive->files = unzip(name, inner->second, isWanted);
    const std::string pickleName = "data.pkl";
    const auto pickle = endingIn(pickleName);
    if (pickle == archive->files.end())
        throw InputError(name + " holds no file of torch.save. Save the graph again, or with numpy.savez.");
    archive->folder = pickle->first.substr(0, pickle->first.size() - pickleName.size());
    archive->objects = readPickle(name, pickle->second);

    LazyArrays arrays;
    for (const PickledObject& object : archive->objects) {
        for (int place = 1; object.kind == PickledObject::Kind::Dictionary && place < countOf(object.items);
             place += 2) {
            const PickledObject& value = archive->objects[object.items[place]];
            const std::string key = archive->objects[object.items[place - 1]].text.substr(0, 100);
            if (!archive->isTensor(value))
                continue;
            const bool isRepeated = arrays.contains(key);
            arrays[key] = [=, &value] {
                if (isRepeated)
                    throw InputError(std::format(
                        "{} holds several tensors named {}. Save one graph, with one kind of node.", name,
                        key));
                return archive->arrayOf(value, std::format("{} in {}", key, name));
            };
        }
    }
    return arrays;
}

} // namespace lockstep
