#include "core/io/graphs/Pickle.h"

#include "core/base/Error.h"
#include "core/base/Sequences.h"

#include <map>

namespace lockstep {
namespace {

/// The opcodes are those of Python's pickletools.
class PickleMachine {
public:
    PickleMachine(const std::string& file, std::string_view bytes) : m_file(file), m_rest(bytes) {}

    std::vector<PickledObject> run()
    {
        for (auto code = number(1); code != '.'; code = number(1))
            if (!pushValue(code) && !combine(code) && !keepTrack(code))
                throw damaged();
        return std::move(m_objects);
    }

private:
    using enum PickledObject::Kind;

    InputError damaged() const
    {
        return InputError(
            m_file + " is cut off, or was not written by torch.save. Save it again, or with numpy.savez.");
    }

    std::string_view take(std::uint64_t count)
    {
        if (count > m_rest.size())
            throw damaged();
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(count);
        return taken;
    }

    std::uint64_t number(std::uint64_t bytes)
    {
        std::uint64_t value = 0;
        for (unsigned shift = 0; const char byte : take(bytes).substr(0, 8))
            value |= std::uint64_t{static_cast<unsigned char>(byte)} << (8 * shift++);
        return value;
    }

    std::string line()
    {
        const std::string text(take(m_rest.find('\n')));
        take(1);
        return text;
    }

    bool push(PickledObject object)
    {
        constexpr std::size_t mostObjects = 2'000'000;
        if (m_objects.size() == mostObjects)
            throw InputError(m_file +
                             " holds over two million Python objects. Save only the graph's tensors.");
        m_stack.push_back(countOf(m_objects));
        m_objects.push_back(std::move(object));
        return true;
    }

    std::vector<int> pop(std::size_t count)
    {
        if (count > m_stack.size())
            throw damaged();
        std::vector<int> items(m_stack.end() - static_cast<std::ptrdiff_t>(count), m_stack.end());
        m_stack.resize(m_stack.size() - count);
        return items;
    }

    std::vector<int> popToMark()
    {
        if (m_marks.empty())
            throw damaged();
        const std::size_t mark = m_marks.back();
        m_marks.pop_back();
        return pop(m_stack.size() - mark);
    }

    int top() const
    {
        if (m_stack.empty())
            throw damaged();
        return m_stack.back();
    }

    bool pushValue(std::uint64_t code)
    {
        const auto whole = [&](std::uint64_t value) {
            return push({Whole, static_cast<std::int64_t>(value)});
        };
        const auto text = [&](int lengthBytes) {
            return push({Text, 0, std::string(take(number(lengthBytes)))});
        };
        switch (code) {
        case 'K':
            return whole(number(1));
        case 'M':
            return whole(number(2));
        case 'J':
            return whole(static_cast<std::int32_t>(number(4)));
        case 0x8A:
            return whole(number(number(1)));
        case 'U':
        case 'C':
        case 0x8C:
            return text(1);
        case 'X':
        case 'T':
        case 'B':
            return text(4);
        case 0x8D:
        case 0x8E:
        case 0x96:
            return text(8);
        case 'G':
            take(8);
            return push({});
        case 'N':
        case ']':
        case 0x88:
        case 0x89:
        case 0x8F:
            return push({});
        case '}':
            return push({Dictionary});
        case ')':
            return push({Tuple});
        case 'c': {
            const std::string module = line();
            return push({Name, 0, module + ' ' + line()});
        }
        default:
            return false;
        }
    }

    bool combine(std::uint64_t code)
    {
        switch (code) {
        case 't':
        case 0x91:
            return push({Tuple, 0, {}, popToMark()});
        case 0x85:
        case 0x86:
        case 0x87:
            return push({Tuple, 0, {}, pop(code - 0x84)});
        case 'R':
        case 0x81:
            return push({Call, 0, {}, pop(2)});
        case 'Q':
            return push({Stored, 0, {}, pop(1)});
        case 0x93: {
            constexpr std::size_t longest = 200;
            const std::vector<int> parts = pop(2);
            return push({Name, 0,
                         m_objects[parts[0]].text.substr(0, longest) + ' ' +
                             m_objects[parts[1]].text.substr(0, longest)});
        }
        case 's':
        case 'u': {
            const std::vector<int> items = code == 's' ? pop(2) : popToMark();
            PickledObject& target = m_objects[top()];
            if (target.kind != Dictionary) // such as an OrderedDict, which a call makes
                target = {Dictionary};
            append(target.items, items);
            return true;
        }
        default:
            return false;
        }
    }

    /// Marks, the memo, and what a graph has no use for.
    bool keepTrack(std::uint64_t code)
    {
        switch (code) {
        case '(':
            m_marks.push_back(m_stack.size());
            break;
        case 'q':
        case 'r':
        case 0x94: {
            const std::uint64_t key = code == 0x94 ? m_memo.size() : number(code == 'q' ? 1 : 4);
            m_memo[key] = top();
            break;
        }
        case 'h':
        case 'j': {
            const auto found = m_memo.find(number(code == 'h' ? 1 : 4));
            if (found == m_memo.end())
                throw damaged();
            m_stack.push_back(found->second);
            break;
        }
        case 'a':
        case 'b':
        case '0':
            pop(1);
            break;
        case 'e':
        case '1':
        case 0x90:
            popToMark();
            break;
        case 0x80:
            take(1);
            break;
        case 0x95:
            take(8);
            break;
        default:
            return false;
        }
        return true;
    }

    const std::string& m_file;
    std::string_view m_rest;
    std::vector<PickledObject> m_objects;
    std::vector<int> m_stack;
    std::vector<std::size_t> m_marks;
    std::map<std::uint64_t, int> m_memo;
};

} // namespace

std::vector<PickledObject> readPickle(const std::string& file, std::string_view bytes)
{
    return PickleMachine(file, bytes).run();
}

} // namespace lockstep
