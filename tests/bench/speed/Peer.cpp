#include "tests/bench/speed/Peer.h"

#include "core/base/Parallel.h"

#include <cstring>

namespace lockstep {
namespace {

template <typename Word>
std::string bytesOf(int columns, const std::vector<Word>& words)
{
    return std::string(reinterpret_cast<const char*>(&columns), sizeof(columns))
        .append(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word));
}

} // namespace

Peer::~Peer()
{
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

void Peer::give(const std::string& name, const Matrix& matrix) const
{
    m_folder.write(name, bytesOf(matrix.columns, matrix.values));
}

void Peer::give(const std::string& name, const std::vector<int>& indices) const
{
    m_folder.write(name, bytesOf(1, indices));
}

std::string Peer::start(const std::string& script, const Words& settings)
{
    const QString threads = QString::number(threadCount());
    QStringList arguments{"-B", QString::fromStdString(LOCKSTEP_PEERS "/" + script), m_folder.path().c_str(),
                          "threads=" + threads};
    std::ranges::transform(settings, std::back_inserter(arguments), QString::fromStdString);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("OMP_NUM_THREADS", threads);
    m_process.setProcessEnvironment(environment);
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_process.start(qEnvironmentVariable("LOCKSTEP_PYTHON"), arguments);
    return readLine();
}

double Peer::run()
{
    m_process.write("\n");
    return std::stod(readLine());
}

std::vector<float> Peer::result() const
{
    const std::string bytes = readFile(m_folder.path("result"));
    std::vector<float> values(bytes.size() / sizeof(float));
    std::memcpy(values.data(), bytes.data(), values.size() * sizeof(float));
    return values;
}

std::string Peer::readLine()
{
    while (!m_process.canReadLine())
        if (!m_process.waitForReadyRead(-1))
            throw Error("A peer ended early, or did not start. Run this through scripts/bench.");
    return m_process.readLine().trimmed().toStdString();
}

} // namespace lockstep
