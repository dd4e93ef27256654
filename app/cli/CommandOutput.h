#pragma once

#include "core/casework/Workbench.h"
#include "core/project/Project.h"

#include <nlohmann/json.hpp>

namespace lockstep {

using Json = nlohmann::ordered_json;

/// What a command has to tell, both as lines for people and as JSON for scripts.
class CommandOutput {
public:
    void addLine(const std::string& line = {});
    void addWrapped(const std::string& lead, const std::string& text);
    /// A verdict on one subject, with any that it has replaced.
    void addDecision(const Project& project, int index, const Verdict* replaced);
    /// Names where a replaced project went, if one was kept.
    void addBackup(const std::optional<std::filesystem::path>& backup);
    /// Names a file that was written, under this JSON key.
    void addFile(const std::string& key, const std::string& verb, const std::filesystem::path& path);
    /// The rows are counted over all imports or, if this command has appended, over that one.
    void addDataset(const Dataset& dataset, bool hasAppended = false);
    /// Its dataset, and what else its user should know.
    void addProject(const Project& project, bool hasAppended = false);
    void addOutdatedNotice();
    void addFindings(const Workbench& bench);
    void addRuns(const Dataset& dataset, const std::vector<const Run*>& runs, bool withLines = true);
    /// A row for each setting, over its seeds.
    void addComparison(const Dataset& dataset, const std::vector<const Run*>& runs);

    void setStatus(int status) { m_status = status; }
    int status() const { return m_status; }
    nlohmann::ordered_json& json() { return m_json; }
    void print(std::ostream& out, bool asJson) const;

private:
    int m_status = 0;
    std::string m_text;
    nlohmann::ordered_json m_json = nlohmann::ordered_json::object();
};

} // namespace lockstep
