#include "app/window/dialogs/Failures.h"

#include "app/window/dialogs/ImportDialogs.h"
#include "views/FileDialogs.h"

namespace lockstep {
namespace {

void ask(QDialog* dialog, const std::function<void()>& onAnswer)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, dialog, onAnswer);
    dialog->open();
}

} // namespace

Lane::FailureHandler reportFailure(QWidget* parent, const QString& heading)
{
    return [=](const std::exception_ptr& failure) {
        try {
            std::rethrow_exception(failure);
        } catch (const std::bad_alloc&) {
            showError(parent, heading,
                      QObject::tr("There is not enough memory. Close other programs, or use a shorter log."));
        } catch (const std::exception& error) {
            showError(parent, heading, error.what());
        }
    };
}

Lane::FailureHandler askOrReport(QWidget* parent, const QString& heading, ImportOptions options,
                                 std::function<void(const ImportOptions&)> retry)
{
    return [=, options = std::move(options), retry = std::move(retry)](const std::exception_ptr& failure) {
        try {
            std::rethrow_exception(failure);
        } catch (const UnknownColumns& unknown) {
            auto* dialog = new ColumnsDialog(unknown.preview(), parent);
            ask(dialog, [=] {
                ImportOptions answered = options;
                answered.columns = dialog->choices();
                answered.keep = dialog->kept();
                answered.askForColumns = false;
                retry(answered);
            });
        } catch (const AmbiguousInput& question) {
            auto* dialog = new QuestionDialog(question, parent);
            ask(dialog, [=] {
                ImportOptions answered = options;
                answered.answer(question, dialog->answer());
                retry(answered);
            });
        } catch (...) {
            reportFailure(parent, heading)(failure);
        }
    };
}

} // namespace lockstep
