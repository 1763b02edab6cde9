#include "fx/lpcsay/formats/c_names.h"

#include "base/memory.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

// Of C and C++, with the names that their compilers define.
static const char keywords[] =
    " "
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield "
    "compl concept const const_cast consteval constexpr constinit continue decltype default delete do double "
    "dynamic_cast else enum explicit export extern false float for friend goto if inline int linux long main "
    "mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast std struct "
    "switch template this thread_local throw true try typedef typeid typename typeof typeof_unqual union unix "
    "unsigned using virtual void volatile while xor xor_eq ";

// What Arduino.h declares for an Uno, with the C library that it includes, and Talkie.h. # is any number.
static const char *const families[] = {"*_vect",
                                       "*_vect_num",
                                       "*_PF",
                                       "ARDUINO_*",
                                       "AVR_*",
                                       "FUSE_*",
                                       "SERIAL_*",
                                       "SLEEP_MODE_*",
                                       "eeprom_*_block",
                                       "eeprom_*_byte",
                                       "eeprom_*word",
                                       "eeprom_*_float",
                                       "eeprom_*_double",
                                       "pgm_read_*",
                                       "INT*_MAX",
                                       "INT*_MIN",
                                       "UINT*_MAX",
                                       "*INT*_WIDTH",
                                       "[a-z]*_t",
                                       "_[A-Z_]*",
                                       "_delay_*",
                                       "[A-Z]*[a-z]_h",
                                       "[a-z]*_P",
                                       "PRI[diouxX][0-9FLP]*",
                                       "SCN[diouxX][0-9FLP]*"};
static const char declared[] =
    " "
    "A# ACBG ACD ACI ACIC ACIE ACIS# ACME ACO ACSR ADATE ADC ADC#D ADCH ADCH# ADCL ADCL# ADCSRA ADCSRB ADCW ADEN ADIE "
    "ADIF ADLAR ADMUX ADPS# ADSC ADTS# AIN#D ARDUINO AS# ASSR AVR B# BIN BLB#_MODE_# BLBSET BODS BODSE BORF BUFSIZ "
    "CAL# CHANGE CLKPCE CLKPR CLKPS# COM#A# COM#B# CPHA CPOL CS# DD# DDB# DDC# DDD# DDRB DDRC DDRD DEC DECIMAL_DIG "
    "DEFAULT DEG_TO_RAD DIDR# DISPLAY DOR# DORD DTOSTR_ALWAYS_SIGN DTOSTR_PLUS_SIGN DTOSTR_UPPERCASE E#END E#PAGESIZE "
    "EEAR EEAR# EEARH EEARL EECR EEDR EEDR# EEMEM EEMPE EEPE EEPM# EERE EERIE EFUSE_DEFAULT EICRA EIFR EIMSK EOF "
    "EULER EXCLK EXIT_FAILURE EXIT_SUCCESS EXTERNAL EXTRF FALLING FE# FIFO_BUFFER_SIZE FILE FLASHEND FOC#A FOC#B "
    "FUSEMEM FUSES F_CPU GPIOR# GTCCR HALF_PI HAVE_HWSERIAL# HEX HFUSE_DEFAULT HIGH HUGE_VAL HUGE_VALF HUGE_VALL "
    "HardwareSerial ICES# ICF# ICIE# ICNC# ICR# ICR#H ICR#H# ICR#L ICR#L# INFINITY INPUT INPUT_PULLUP INT# INTERNAL "
    "INTF# ISC# ISR_BLOCK ISR_FLATTEN ISR_NAKED ISR_NOBLOCK ISR_NOGCCISR ISR_NOICF IVCE IVSEL LB_MODE_# LED_BUILTIN "
    "LFUSE_DEFAULT LOCKBITS LOCKBITS_DEFAULT LOCKMEM LOW LSBFIRST LookaheadMode MCUCR MCUSR MISO MOSI MPCM# MSBFIRST "
    "MSTR MUX# M_#_PI M_#_SQRTPI M_E M_LN# M_LOG#E M_PI M_PI_# M_SQRT# M_SQRT#_# NAN NOT_AN_INTERRUPT NOT_A_PIN "
    "NOT_A_PORT NOT_ON_TIMER NULL NUM_ANALOG_INPUTS NUM_DIGITAL_PINS OCF#A OCF#B OCIE#A OCIE#B OCR#A OCR#AH OCR#AH# "
    "OCR#AL OCR#AL# OCR#AUB OCR#A_# OCR#B OCR#BH OCR#BH# OCR#BL OCR#BL# OCR#BUB OCR#B_# OCR#_# OCT OSCCAL OUTPUT PB# "
    "PC# PCICR PCIE# PCIF# PCIFR PCINT# PCMSK# PD# PGERS PGM_P PGM_VOID_P PGWRT PI PIN# PINB PINB# PINC PINC# PIND "
    "PIND# PIN_A# PIN_SPI_MISO PIN_SPI_MOSI PIN_SPI_SCK PIN_SPI_SS PIN_WIRE_SCL PIN_WIRE_SDA PORF PORT# PORTB PORTB# "
    "PORTC PORTC# PORTD PORTD# PRADC PROGMEM PROGMEM_FAR PRR PRSPI PRTIM# PRTWI PRUSART# PSRASY PSRSYNC PTRDIFF_MAX "
    "PTRDIFF_MIN PTRDIFF_WIDTH PUD Print Printable RAD_TO_DEG RAMEND RAMSTART RANDOM_MAX RAND_MAX REFS# RISING RWWSB "
    "RWWSRE RXB# RXC# RXCIE# RXEN# SAMPLE_RATE SCK SCL SDA SE SEEK_CUR SEEK_END SEEK_SET SELFPRGEN SERIAL SIGNATURE_# "
    "SIGRD SIG_ATOMIC_MAX SIG_ATOMIC_MIN SIG_ATOMIC_WIDTH SIZE_MAX SIZE_WIDTH SKIP_ALL SKIP_NONE SKIP_WHITESPACE SM# "
    "SMCR SP SPCR SPDR SPDR# SPE SPH SPI#X SPIE SPIF SPL SPMCSR SPMEN SPMIE SPM_PAGESIZE SPR# SPSR SREG SREG_C SREG_H "
    "SREG_I SREG_N SREG_S SREG_T SREG_V SREG_Z SS Serial Stream String StringSumHelper TALKIE_DO_NOT_USE_PIN_FLAG "
    "TALKIE_USE_PIN_FLAG TCCR#A TCCR#B TCCR#C TCN#UB TCNT# TCNT#H TCNT#H# TCNT#L TCNT#L# TCNT#_# TCR#AUB TCR#BUB "
    "TIFR# TIMER# TIMER#A TIMER#B TIMER#C TIMER#D TIMSK# TOIE# TOV# TSM TWA# TWAM# TWAMR TWAR TWBR TWBR# TWCR TWD# "
    "TWDR TWEA TWEN TWGCE TWIE TWINT TWO_PI TWPS# TWS# TWSR TWSTA TWSTO TWWC TXB# TXC# TXCIE# TXEN# Talkie U#X# UBRR# "
    "UBRR#H UBRR#L UBRR#_# UCPHA# UCPOL# UCSR#A UCSR#B UCSR#C UCSZ# UDORD# UDR# UDR#_# UDRE# UDRIE# UMSEL# UPE# UPM# "
    "USBS# USB_EP_SIZE VERSION_TALKIE WCHAR_MAX WCHAR_MIN WCHAR_WIDTH WCOL WDCE WDE WDIE WDIF WDP# WDRF WDTCSR WGM# "
    "WINT_MAX WINT_MIN XH XL XRAMEND XRAMSIZE YH YL ZH ZL abort abs acos acosf acosl analogRead analogReference "
    "analogWrite asin asinf asinl atan atan# atan#f atan#l atanf atanl atexit atof atoff atofl atoi atol "
    "attachInterrupt boolean bsearch byte calloc cbrt cbrtf cbrtl ceil ceilf ceill clearerr copysign copysignf "
    "copysignl cos cosf cosh coshf coshl cosl delay delayMicroseconds detachInterrupt digitalRead digitalWrite div "
    "dtostre dtostrf exit exp expf expl fabs fabsf fabsl fclose fdevopen fdim fdimf fdiml fdopen feof ferror fflush "
    "ffs ffsl ffsll fgetc fgetpos fgets fileno floor floorf floorl fma fmaf fmal fmax fmaxf fmaxl fmin fminf fminl "
    "fmod fmodf fmodl fopen fprintf fputc fputs fread free freopen frexp frexpf frexpl fscanf fseek fsetpos ftell "
    "ftostre ftostrf fwrite getc getchar getenv gets hypot hypotf hypotl init initVariant isAlpha isAlphaNumeric "
    "isAscii isControl isDigit isGraph isHexadecimalDigit isLowerCase isPrintable isPunct isSpace isUpperCase "
    "isWhitespace isalnum isalpha isascii isblank iscntrl isdigit isfinite isfinitef isfinitel isgraph isinf isinff "
    "isinfl islower isnan isnanf isnanl isprint ispunct isspace isupper isxdigit itoa labs ldexp ldexpf ldexpl ldiv "
    "ldtostre ldtostrf log log# log#f log#l logf logl loop lrint lrintf lrintl lround lroundf lroundl ltoa makeWord "
    "malloc map memccpy memchr memcmp memcpy memmem memmove memrchr memset micros millis modf modff modfl noTone "
    "perror pinMode port_to_input_PGM port_to_mode_PGM port_to_output_PGM pow powf powl printf pulseIn pulseInLong "
    "putc putchar puts qsort rand rand_r random randomSeed random_r realloc remove rename rewind round roundf roundl "
    "scanf serialEvent serialEventRun setbuf setup setvbuf shiftIn shiftOut signbit signbitf signbitl sin sinf sinh "
    "sinhf sinhl sinl snprintf sprintf sqrt sqrtf sqrtl square squaref squarel srand srandom sscanf stderr stdin "
    "stdout strcasecmp strcasestr strcat strchr strchrnul strcmp strcoll strcpy strcspn strdup strerror strlcat "
    "strlcpy strlen strlwr strncasecmp strncat strncmp strncpy strndup strnlen strpbrk strrchr strrev strsep strspn "
    "strstr strtod strtof strtok strtok_r strtok_rP strtol strtold strtoul strupr strxfrm system tan tanf tanh tanhf "
    "tanhl tanl tmpfile tmpnam toAscii toLowerCase toUpperCase toascii tolower tone toupper trunc truncf truncl u# "
    "ultoa ungetc utoa va_list vfprintf vfscanf vprintf vscanf vsnprintf vsprintf word yield ";

static bool is_identifier(const char *name) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_')
        length++;
    return length > 0 && length < C_NAME_SIZE && !name[length] && !isdigit((unsigned char)*name);
}

bool c_name_check(const char *name, Error *error) {
    if (!is_identifier(name))
        return FAIL_USAGE(error, "takes a C name of up to %d letters, digits and '_', not '%.80s'", C_NAME_SIZE - 1,
                          name);
    char key[C_NAME_SIZE + 2] = " ";
    size_t length = 1;
    for (const char *at = name; *at; at++)
        if (!isdigit((unsigned char)*at))
            key[length++] = *at;
        else if (key[length - 1] != '#')
            key[length++] = '#';
    key[length] = ' ';
    bool is_taken = strstr(keywords, key) || strstr(declared, key);
    for (int i = 0; i < COUNT_OF(families); i++)
        is_taken |= fnmatch(families[i], name, 0) == 0;
    if (is_taken)
        return FAIL_USAGE(
            error, "cannot be '%s', which C or an Arduino sketch has taken; try a name that starts with sp", name);
    return true;
}
